# What is installed besides the programs and libraries (docs/install.md). Nothing but the OpenCL driver's
# registration holds the prefix, so an installation can be moved.
programs = [simt_run, simt_as, simt_cc, simt_test, simt_sweep]

fs = import('fs')
data_folder = get_option('datadir')
# simt-cc looks for this from its own folder.
above_programs = fs.parent(get_option('bindir'))
private_folder = above_programs == '.' ? 'lib/simt' : above_programs / 'lib/simt'

install_headers('../../sim/api/simt.h')
install_subdir('../../kernels', install_dir: data_folder / 'simt')
install_subdir('../../docs', install_dir: data_folder / 'doc/simt')
install_data('../../README.md', install_dir: data_folder / 'doc/simt')

prefix_from_pc_file = '${pcfiledir}/..'
foreach part : get_option('libdir').split('/')
  prefix_from_pc_file += '/..'
endforeach
is_system_prefix = get_option('prefix') == '/usr'
configure_file(
  input: 'simt.pc.in',
  output: 'simt.pc',
  configuration: {
    'prefix': is_system_prefix or fs.is_absolute(get_option('libdir')) ? get_option('prefix') : prefix_from_pc_file,
    'libdir': '${prefix}' / get_option('libdir'),
    'includedir': '${prefix}' / get_option('includedir'),
    'run_path': is_system_prefix ? '' : '-Wl,-rpath,${libdir}',
    'version': meson.project_version(),
  },
  install_dir: get_option('libdir') / 'pkgconfig',
)

program_names = []
foreach program : programs
  program_names += program.name()
  install_data('completion.bash', install_dir: data_folder / 'bash-completion/completions', rename: program.name())
endforeach

# A program with sanitizers may not start on this kernel, and is not for installing anyway.
if meson.can_run_host_binaries() and get_option('b_sanitize') == 'none'
  foreach program : programs
    custom_target(
      input: custom_target(output: program.name() + '.help', command: [program, '--help'], capture: true),
      output: program.name() + '.1',
      command: [python, files('manual.py'), '@INPUT@', '@OUTPUT@', meson.project_version(), program_names],
      install: true,
      install_dir: get_option('mandir') / 'man1',
    )
  endforeach
endif
