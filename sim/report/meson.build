library_sources += files(
  'json.c',
  'record.c',
  'statistics.c',
  'summary.c',
)
