subdir('timed')
