<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="benchjudge" tests="21" failures="3" errors="1">
  <testsuite name="benchjudge" tests="21" failures="3" errors="1" skipped="5" time="0">
    <properties>
      <property name="baseline" value="main"/>
      <property name="candidate" value="stable-sort"/>
    </properties>
    <testcase classname="benchjudge" name="(whole suite)" time="0">
      <failure message="Slower: parse/large takes 53% longer, and 2 more benchmarks regressed. Also, io/flush gave no usable result. 3 of 18 compared benchmarks could not be decided.">Slower: parse/large takes 53% longer, and 2 more benchmarks regressed. Also, io/flush gave no usable result. 3 of 18 compared benchmarks could not be decided.
- Total Benchmarks: 20. Improved: 1. Worsened: 3. Unchanged: 10. Inconclusive: 3. Failed: 1. Added: 1. Removed: 1.
- Baseline: main. Candidate: stable-sort. Threshold: 5%.
- A shift of +1.20% common to the suite was taken for drift, and discounted. Measuring in pairs, with benchjudge run, would tell if it is real.</failure>
    </testcase>
    <testcase classname="benchjudge" name="sort/1024" time="0">
      <failure message="regression: time +20.3% [+17.3%, +23.3%], from 10.00 µs to 12.03 µs">regression: time +20.3% [+17.3%, +23.3%], from 10.00 µs to 12.03 µs</failure>
    </testcase>
    <testcase classname="benchjudge" name="sort/stable" time="0">
      <system-out>regression (accepted): time +27.0% [+25.0%, +29.0%], from 84.00 µs to 106.7 µs
- Accepted up to 30%: keeps equal keys in order.</system-out>
    </testcase>
    <testcase classname="benchjudge" name="parse/large" time="0">
      <failure message="regression: time +52.9% [+46.9%, +58.9%], from 85.00 ms to 130.0 ms">regression: time +52.9% [+46.9%, +58.9%], from 85.00 ms to 130.0 ms</failure>
    </testcase>
    <testcase classname="benchjudge" name="hash/short" time="0">
      <system-out>improvement: time -31.0% [-33.0%, -29.0%], from 42.00 ns to 28.98 ns</system-out>
    </testcase>
    <testcase classname="benchjudge" name="replay/sample" time="0">
      <system-out>unchanged: time +0.10% [-1.90%, +2.10%], from 2.920 ms to 2.923 ms
- The candidate has a stall of 470 ms. It decides no verdict, but max, mean and ops/s include it. From baseline to candidate, the raw mean changed by +1333%.</system-out>
    </testcase>
    <testcase classname="benchjudge" name="regex/256" time="0">
      <skipped message="inconclusive: time +9.00% [-2.00%, +20.0%], from 1.200 ms to 1.308 ms">inconclusive: time +9.00% [-2.00%, +20.0%], from 1.200 ms to 1.308 ms
- The interval is too wide to decide. Add at least 7 more runs to each side.</skipped>
    </testcase>
    <testcase classname="benchjudge" name="map/insert" time="0">
      <skipped message="inconclusive: time +6.00% [-0.50%, +12.5%], from 310.0 µs to 328.6 µs">inconclusive: time +6.00% [-0.50%, +12.5%], from 310.0 µs to 328.6 µs
- The interval is too wide to decide. Add at least 2 more runs to each side.</skipped>
    </testcase>
    <testcase classname="benchjudge" name="map/erase" time="0">
      <skipped message="inconclusive: time -2.00% [-22.0%, +18.0%], from 290.0 µs to 284.2 µs">inconclusive: time -2.00% [-22.0%, +18.0%], from 290.0 µs to 284.2 µs
- The runs differ too much for a few more to settle it. Measure in pairs.</skipped>
    </testcase>
    <testcase classname="benchjudge" name="io/flush" time="0">
      <error message="failed">failed
- The candidate gave no usable result: disk is full.</error>
    </testcase>
    <testcase classname="benchjudge" name="hash/long" time="0">
      <skipped message="added">added</skipped>
    </testcase>
    <testcase classname="benchjudge" name="copy/1" time="0">
      <system-out>unchanged: time -0.40% [-2.40%, +1.60%], from 25.00 ns to 24.90 ns</system-out>
    </testcase>
    <testcase classname="benchjudge" name="copy/2" time="0">
      <system-out>unchanged: time -0.40% [-2.40%, +1.60%], from 50.00 ns to 49.80 ns</system-out>
    </testcase>
    <testcase classname="benchjudge" name="copy/4" time="0">
      <system-out>unchanged: time -0.40% [-2.40%, +1.60%], from 100.0 ns to 99.60 ns</system-out>
    </testcase>
    <testcase classname="benchjudge" name="copy/8" time="0">
      <system-out>unchanged: time -0.40% [-2.40%, +1.60%], from 200.0 ns to 199.2 ns</system-out>
    </testcase>
    <testcase classname="benchjudge" name="copy/16" time="0">
      <system-out>unchanged: time -0.40% [-2.40%, +1.60%], from 400.0 ns to 398.4 ns</system-out>
    </testcase>
    <testcase classname="benchjudge" name="copy/32" time="0">
      <system-out>unchanged: time -0.40% [-2.40%, +1.60%], from 800.0 ns to 796.8 ns</system-out>
    </testcase>
    <testcase classname="benchjudge" name="copy/64" time="0">
      <system-out>unchanged: time -0.40% [-2.40%, +1.60%], from 1.600 µs to 1.594 µs</system-out>
    </testcase>
    <testcase classname="benchjudge" name="copy/128" time="0">
      <system-out>unchanged: time -0.40% [-2.40%, +1.60%], from 3.200 µs to 3.187 µs</system-out>
    </testcase>
    <testcase classname="benchjudge" name="copy/256" time="0">
      <system-out>unchanged: time -0.40% [-2.40%, +1.60%], from 6.400 µs to 6.374 µs</system-out>
    </testcase>
    <testcase classname="benchjudge" name="hash/legacy" time="0">
      <skipped message="removed">removed</skipped>
    </testcase>
  </testsuite>
</testsuites>
