unit_tests = files(
  'test_cfg.c',
  'test_demangle.c',
  'test_diag.c',
  'test_encoding.c',
)
