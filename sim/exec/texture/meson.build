library_sources += files(
  'filter.c',
  'handlers.c',
  'query.c',
  'request.c',
  'sample.c',
  'surface.c',
  'texel.c',
)
