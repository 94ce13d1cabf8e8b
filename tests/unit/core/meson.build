unit_tests = files(
  'test_config.c',
)
