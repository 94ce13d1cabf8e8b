library_sources += files(
  'approximate.c',
  'atomic.c',
  'bits.c',
  'compare.c',
  'convert.c',
  'float.c',
  'integer.c',
  'scalar.c',
  'sfu_tables.c',
  'video.c',
)
