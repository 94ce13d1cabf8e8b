unit_tests = files(
  'test_handlers.c',
)
