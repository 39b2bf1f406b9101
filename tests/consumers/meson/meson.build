project('consumer', 'cpp', default_options: ['cpp_std=c++17', 'buildtype=plain'])

# Found among the installed packages, or else in subprojects/benchjudge.
benchjudge = dependency('benchjudge', version: '>=0.1')
executable('verdict', '../verdict.cpp', dependencies: benchjudge)
