unit_tests = files(
  'test_banks.c',
  'test_coalescer.c',
  'test_handlers.c',
  'test_store_log.c',
)
