unit_tests = files(
  'test_occupancy.c',
)
