library_sources += files(
  'device.c',
  'launch.c',
  'log.c',
  'module.c',
  'parameters.c',
  'reports.c',
  'result.c',
  'schedules.c',
  'snapshot.c',
  'texture.c',
  'traces.c',
  'watchers.c',
)
