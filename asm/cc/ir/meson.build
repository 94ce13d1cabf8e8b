library_sources += files(
  'build_asm.c',
  'build_control.c',
  'build_memory.c',
  'build_values.c',
  'dump.c',
  'edit.c',
  'evaluate.c',
  'flow.c',
  'ir.c',
  'unset.c',
  'verify.c',
)
