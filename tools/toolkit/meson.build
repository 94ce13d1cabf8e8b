# This folder of the build is the toolkit. A host API adds its headers and its sealed library here.
toolkit_headers = cuda_headers + opencl_headers
toolkit_libraries = [cudart, opencl_static]

installed_toolkit = private_folder / 'toolkit'
custom_target(
  'toolkit',
  output: ['version.txt', 'include', 'lib64'],
  input: [toolkit_headers, toolkit_libraries],
  command: [python, files('assemble.py'), '--folder', '@OUTDIR@', '@INPUT@'],
  install: true,
  install_dir: installed_toolkit,
)
install_symlink('lib', install_dir: installed_toolkit, pointing_to: 'lib64')
install_symlink(
  'nvcc',
  install_dir: installed_toolkit / 'bin',
  pointing_to: '../../../..' / fs.name(get_option('bindir')) / 'simt-cc',
)
