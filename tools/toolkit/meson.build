# This folder of the build is the toolkit. A host API adds its headers and its sealed library here.
toolkit_headers = cuda_headers + opencl_headers
toolkit_libraries = [cudart, opencl_static]

assemble_toolkit = files('assemble.py')
toolkit = custom_target(
  output: 'version.txt',
  input: [toolkit_headers, toolkit_libraries],
  command: [python, assemble_toolkit, '--folder', '@OUTDIR@', '--compiler', '../../simt-cc', '@INPUT@'],
  build_by_default: true,
)
meson.add_install_script(
  python, assemble_toolkit, '--compiler', '../../../..' / get_option('bindir') / 'simt-cc',
  toolkit_headers, toolkit_libraries,
)
