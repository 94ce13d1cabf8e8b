library_sources += files(
  'filter.c',
  'handlers.c',
  'query.c',
  'sample.c',
  'texel.c',
)
