library_sources += files(
  'builtin_headers.c',
  'condition.c',
  'directive.c',
  'include.c',
  'lexer.c',
  'literal.c',
  'macro.c',
  'preprocess.c',
  'token.c',
)
