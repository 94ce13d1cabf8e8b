unit_tests = files(
  'test_diag.c',
)
