// Benchmarks that report times of their own. With FAULTS set, some are slower and some fail.
package odd

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

var faults = os.Getenv("FAULTS") != ""

// Logs each run as: process, benchmark, iterations.
func take(b *testing.B, nanoseconds float64) {
	log, _ := os.OpenFile(os.Getenv("CALLS"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	defer log.Close()
	fmt.Fprintf(log, "%d\t%s\t%d\n", os.Getpid(), b.Name(), b.N)
	time.Sleep(time.Duration(b.N) * time.Millisecond)
	b.ReportMetric(nanoseconds, "ns/op")
}

func keepBusy(threads int) {
	var running sync.WaitGroup
	running.Add(threads)
	for i := 0; i < threads; i++ {
		go func() {
			defer running.Done()
			for start := time.Now(); time.Since(start) < 20*time.Millisecond; {
			}
		}()
	}
	running.Wait()
}

func TestNeverRun(t *testing.T) { t.Fatal("only benchmarks are to run") }

func BenchmarkSteady(b *testing.B) {
	fmt.Println("a remark of its own")
	take(b, 100)
}

// With FAULTS set it uses one thread, which takes no longer where there is only one core.
func BenchmarkThreads(b *testing.B) {
	threads := runtime.GOMAXPROCS(0)
	if faults {
		threads = 1
	}
	keepBusy(threads)
	b.ReportMetric(40e6/float64(threads), "ns/op")
}

// Its threads gain it nothing, but the core that SLOW_CORE names takes twice as long as the others.
func BenchmarkIdleThreads(b *testing.B) {
	if os.Getenv("SLOW_CORE") == "" {
		b.Skip("no core is slow")
	}
	keepBusy(runtime.GOMAXPROCS(0))
	status, _ := os.ReadFile("/proc/self/status")
	isSlow := strings.Contains(string(status), "Cpus_allowed_list:\t"+os.Getenv("SLOW_CORE")+"\n")
	b.ReportMetric(map[bool]float64{false: 20e6, true: 40e6}[isSlow], "ns/op")
}

// It is slow where its output is a pipe, at which a process is paused.
func BenchmarkPrints(b *testing.B) {
	if os.Getenv("PRINTS") == "" {
		b.Skip("it is not asked for")
	}
	fmt.Print("a remark ")
	output, _ := os.Stdout.Stat()
	take(b, map[bool]float64{true: 100, false: 900}[output.Mode().IsRegular()])
}

func BenchmarkRoute(b *testing.B) {
	b.Run("/users/1", func(b *testing.B) { take(b, 100) })
	b.Run("/users", func(b *testing.B) { take(b, 100) })
}

func BenchmarkSkipped(b *testing.B) { b.Skip("not here") }

func BenchmarkGroup(b *testing.B) {
	b.Run("panics", func(b *testing.B) {
		if faults {
			// Go itself sometimes prints the name before it dies, and sometimes does not.
			fmt.Printf("%s\t", b.Name())
			panic("out of range")
		}
		take(b, 100)
	})
	b.Run("wrong", func(b *testing.B) {
		take(b, 100)
		if faults && b.N > 1 {
			b.Error("the answer is wrong")
		}
	})
	b.Run("slower (size-2)+-16", func(b *testing.B) {
		take(b, map[bool]float64{false: 100, true: 200}[faults])
	})
}
