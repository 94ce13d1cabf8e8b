unit_tests = files(
  'test_collector.c',
  'test_dispatcher.c',
  'test_memory_system.c',
)
