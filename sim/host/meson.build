host_session = static_library(
  'host_session',
  'clocks.c',
  'launch.c',
  'options.c',
  'races.c',
  'reports.c',
  'schedule.c',
  'session.c',
  include_directories: root_include,
)
# Besides its API, a host library exports the clock functions that it stands in for.
host_parts = [host_session, tool_support, simt_library]
host_clock_symbols = ['clock', 'clock_gettime', 'gettimeofday', 'timespec_get']
