library_sources += files(
  'alloc.c',
  'arena.c',
  'diag.c',
  'name_table.c',
  'text.c',
  'types.c',
)
