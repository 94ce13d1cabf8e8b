library_sources += files(
  'alloc.c',
  'arena.c',
  'cfg.c',
  'demangle.c',
  'diag.c',
  'encoding.c',
  'module.c',
  'name_table.c',
  'opcode.c',
  'printer.c',
  'text.c',
  'types.c',
)
