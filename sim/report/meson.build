library_sources += files(
  'record.c',
  'statistics.c',
  'summary.c',
)
