project('benchjudge', 'cpp', license: 'MIT', meson_version: '>=0.60')

numbers = []
foreach line : import('fs').read('include/benchjudge/version.hpp').split('\n')
  if line.startswith('#define BENCHJUDGE_VERSION_')
    numbers += line.split()[2]
  endif
endforeach
version = '.'.join(numbers)

benchjudge_collect_dep = declare_dependency(
  include_directories: 'include',
  compile_args: meson.get_compiler('cpp').get_id() == 'msvc' ? ['/utf-8'] : [],
  version: version,
)
meson.override_dependency('benchjudge-collect', benchjudge_collect_dep)

# A parent project that only records can do without these.
boost = dependency('boost', version: '>=1.74', include_type: 'system', required: false)
fmt = dependency('fmt', version: '>=9', include_type: 'system', required: false)
if boost.found() and fmt.found()
  benchjudge_dep = declare_dependency(
    dependencies: [
      benchjudge_collect_dep,
      boost,
      fmt.partial_dependency(includes: true, compile_args: true),  # Its headers suffice.
    ],
    version: version,
  )
  meson.override_dependency('benchjudge', benchjudge_dep)

  compiled = static_library(
    'benchjudge',
    ['src/compare.cpp', 'src/history.cpp', 'src/io.cpp', 'src/measure.cpp',
     'src/report.cpp', 'src/report_trend.cpp', 'src/stats.cpp'],
    cpp_args: '-DBENCHJUDGE_COMPILED',
    dependencies: benchjudge_dep,
    override_options: ['cpp_std=c++17'],
    build_by_default: false,
  )
  benchjudge_compiled_dep = declare_dependency(
    compile_args: '-DBENCHJUDGE_COMPILED',
    dependencies: benchjudge_dep,
    link_with: compiled,
    version: version,
  )
  meson.override_dependency('benchjudge-compiled', benchjudge_compiled_dep)
else
  message('Only benchjudge-collect is available without Boost 1.74 and fmt 9, or later ones.')
endif

if not meson.is_subproject()
  install_subdir('include/benchjudge', install_dir: get_option('includedir'))
  foreach name : ['benchjudge', 'benchjudge-collect']
    import('pkgconfig').generate(
      name: name,
      description: 'Tells whether a change made the code slower',
      version: version,
      install_dir: get_option('datadir') / 'pkgconfig',
    )
  endforeach
endif
