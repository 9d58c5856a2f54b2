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
    description: Whether to download or build gpu-tidy first. Give 'false' if it is on the PATH.
    default: 'true'
  llvm:
    description: The version of LLVM, 22 or 19. By default the release's, or the newer that apt has.
    default: ''
  upload:
    description: Whether to upload to code scanning, which needs the permission security-events, and actions in a private repository.
    default: 'true'

outputs:
  sarif:
    description: The SARIF file, if one was written.
    value: ${{ steps.audit.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Download gpu-tidy
      id: download
      if: inputs.install == 'true'
      shell: bash
      env:
        GPU_TIDY_LLVM: ${{ inputs.llvm }}
        REPOSITORY: ${{ github.action_repository }}
      run: |
        prefix=$RUNNER_TEMP/gpu-tidy
        echo "$prefix/bin" >>"$GITHUB_PATH"
        # An action that is used by its path has no repository.
        [[ -x $prefix/bin/gpu-tidy || -z $REPOSITORY ]] ||
          "$GITHUB_ACTION_PATH/scripts/release/download.sh" "$GITHUB_SERVER_URL/$REPOSITORY" "$prefix"
        if [[ ! -x $prefix/bin/gpu-tidy ]]; then
          # The plugin is tied to the system's clang-tidy.
          system=$(sha256sum /etc/os-release | cut -c-8)
          digest=$("$GITHUB_ACTION_PATH/scripts/release/digest.sh")
          echo "key=program-gpu-tidy-$RUNNER_ARCH-$system-llvm$GPU_TIDY_LLVM-$digest" >>"$GITHUB_OUTPUT"
          echo "prefix=$prefix" >>"$GITHUB_OUTPUT"
        fi
    - name: Restore an earlier build
      id: restore
      if: steps.download.outputs.key != ''
      uses: actions/cache/restore@v6
      with:
        key: ${{ steps.download.outputs.key }}
        path: ${{ steps.download.outputs.prefix }}
    - name: Build gpu-tidy
      if: steps.download.outputs.key != '' && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      env:
        GPU_TIDY_LLVM: ${{ inputs.llvm }}
        PREFIX: ${{ steps.download.outputs.prefix }}
      run: '"$GITHUB_ACTION_PATH/dev" install --standalone "$PREFIX"'
    # Now, since actions/cache saves nothing for a job that a finding has failed.
    - name: Keep the build
      if: steps.download.outputs.key != '' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        key: ${{ steps.download.outputs.key }}
        path: ${{ steps.download.outputs.prefix }}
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
          # GitHub keeps only 10 warnings of a step as annotations, so the log has the text too.
          for format in text github; do
            gpu-tidy --merge "$sarif" --output-format=$format 2>/dev/null || true
          done
        fi
        exit $status
    - name: Upload to code scanning
      if: ${{ !cancelled() && inputs.upload == 'true' && steps.audit.outputs.sarif != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.audit.outputs.sarif }}
        category: gpu-tidy
