unit_tests = files(
  'test_library.c',
)
