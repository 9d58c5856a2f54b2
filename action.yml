name: gpu-tidy
description: Finds the bugs of GPU kernels, annotates them, and uploads them to code scanning.

inputs:
  build:
    description: The configured build folder, which holds compile_commands.json.
    default: build
  arguments:
    description: More options and paths for gpu-tidy, one on each line.
    default: ''
  install:
    description: Whether to build gpu-tidy first. Give 'false' if it is on the PATH.
    default: 'true'
  llvm:
    description: The version of LLVM to install with apt and build against, 22 or 19.
    default: '22'
  upload:
    description: Whether to upload to code scanning, which needs the permission security-events.
    default: 'true'

outputs:
  sarif:
    description: The SARIF file, if one was written.
    value: ${{ steps.audit.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Install gpu-tidy
      if: inputs.install == 'true'
      shell: bash
      env:
        GPU_TIDY_LLVM: ${{ inputs.llvm }}
      run: |
        "$GITHUB_ACTION_PATH/dev" install "$RUNNER_TEMP/gpu-tidy"
        echo "$RUNNER_TEMP/gpu-tidy/bin" >>"$GITHUB_PATH"
    - name: Audit
      id: audit
      shell: bash
      env:
        BUILD: ${{ inputs.build }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        mapfile -t arguments < <(grep . <<<"$ARGUMENTS")
        sarif=$(mktemp -d -p "$RUNNER_TEMP")/gpu-tidy.sarif
        status=0
        gpu-tidy -p "$BUILD" --output-format=sarif -o "$sarif" "${arguments[@]}" || status=$?
        if [[ -e $sarif ]]; then
          echo "sarif=$sarif" >>"$GITHUB_OUTPUT"
          # The audit's own status decides, and it has printed the summary.
          gpu-tidy --merge "$sarif" --output-format=github 2>/dev/null || true
        fi
        exit $status
    - name: Upload to code scanning
      if: ${{ !cancelled() && inputs.upload == 'true' && steps.audit.outputs.sarif != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.audit.outputs.sarif }}
        category: gpu-tidy
