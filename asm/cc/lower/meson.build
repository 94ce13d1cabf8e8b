library_sources += files(
  'arithmetic.c',
  'expression.c',
  'memory.c',
  'program.c',
  'statement.c',
)
