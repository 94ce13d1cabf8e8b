# The tools see the library through simt.h only.
tool_support = static_library(
  'tool_support',
  'common/checking.c',
  'common/columns.c',
  'common/destinations.c',
  'common/device.c',
  'common/escape.c',
  'common/files.c',
  'common/fingerprint.c',
  'common/options.c',
  'common/pasted.c',
  'common/paths.c',
  'common/process.c',
  'common/prompt.c',
  'common/source.c',
  'common/tool.c',
  'common/tracing.c',
  'common/words.c',
  'common/workers.c',
  'data/array.c',
  'data/cell.c',
  'data/data_file.c',
  'data/element.c',
  'data/generate.c',
  'data/headings.c',
  'data/netpbm.c',
  'data/npy.c',
  'data/rows.c',
  'data/table.c',
  include_directories: root_include,
)

launch_support = static_library(
  'launch_support',
  'launch/arguments.c',
  'launch/buffers.c',
  'launch/default_launch.c',
  'launch/expectation.c',
  'launch/launch.c',
  'launch/settings.c',
  'launch/textures.c',
  'launch/tolerance.c',
  link_with: tool_support,
  include_directories: root_include,
)

simt_run = executable(
  'simt-run',
  'run/main.c',
  'run/occupancy.c',
  'run/outputs.c',
  'run/program.c',
  'run/progress.c',
  'run/run.c',
  'run/runs.c',
  link_with: launch_support,
  dependencies: simt,
  install: true,
)

regression_support = static_library(
  'regression_support',
  'regression/accept.c',
  'regression/baseline.c',
  'regression/changes.c',
  'regression/expect.c',
  'regression/plan.c',
  'regression/record.c',
  'regression/reports.c',
  'regression/rewrite.c',
  'regression/run_file.c',
  'regression/statement.c',
  'regression/suite.c',
  'regression/trial.c',
  'regression/values.c',
  link_with: launch_support,
  include_directories: root_include,
)
simt_test = executable('simt-test', 'regression/main.c', link_with: regression_support, dependencies: simt, install: true)

simt_sweep = executable(
  'simt-sweep',
  'sweep/axis.c',
  'sweep/formula.c',
  'sweep/inputs.c',
  'sweep/journal.c',
  'sweep/main.c',
  'sweep/measure.c',
  'sweep/plot.c',
  'sweep/results.c',
  'sweep/running.c',
  'sweep/scale.c',
  'sweep/sweep.c',
  'sweep/tables.c',
  link_with: launch_support,
  dependencies: simt,
  install: true,
)

simt_as = executable('simt-as', 'as/main.c', link_with: tool_support, dependencies: simt, install: true)

# A program needs the sanitizers that the runtime library was built with.
sanitizers = get_option('b_sanitize') == 'none' ? '' : get_option('b_sanitize')
simt_cc = executable(
  'simt-cc',
  'cc/calls.c',
  'cc/declarations.c',
  'cc/device_side.c',
  'cc/main.c',
  'cc/request.c',
  'cc/tokens.c',
  'cc/verbose.c',
  c_args: '-DSIMT_SANITIZERS="@0@"'.format(sanitizers),
  link_with: tool_support,
  dependencies: simt,
  install: true,
)
