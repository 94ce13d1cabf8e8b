library_sources += files(
  'arrays.c',
  'commands.c',
  'expression.c',
  'print.c',
  'show.c',
  'stepper.c',
  'variables.c',
)
