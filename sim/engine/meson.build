library_sources += files(
  'deadlock.c',
  'device.c',
  'engine.c',
  'epochs.c',
  'fresh_pages.c',
  'functional.c',
  'limits.c',
  'observers.c',
  'thread_pool.c',
  'whereabouts.c',
)
