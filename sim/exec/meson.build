subdir('handlers')
subdir('scalar')
