unit_tests = files(
  'test_diag.c',
  'test_encoding.c',
)
