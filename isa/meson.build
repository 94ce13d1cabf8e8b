library_sources += files(
  'alloc.c',
  'arena.c',
  'cfg.c',
  'diag.c',
  'encoding.c',
  'module.c',
  'name_table.c',
  'opcode.c',
  'text.c',
  'types.c',
)
