library_sources += files(
  'blocks.c',
  'calls.c',
  'function.c',
  'instructions.c',
  'legalise.c',
  'registers.c',
  'variables.c',
)
