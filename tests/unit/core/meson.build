unit_tests = files(
  'test_config.c',
  'test_memory.c',
)
