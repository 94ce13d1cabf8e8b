unit_tests = files(
  'test_checks.c',
  'test_library.c',
)
