# Add to .gitlab-ci.yml. AUDIT_IMAGE holds gpu-tidy and your project's dependencies.
gpu-tidy-shard:
  image: $AUDIT_IMAGE
  parallel: 4
  cache:
    key: gpu-tidy-$CI_NODE_INDEX
    paths: [.gpu-tidy-cache]
  script:
    - cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    - if [ -e gpu-tidy.baseline ]; then baseline=--baseline=gpu-tidy.baseline; fi
    # The merge gives the verdict, and refuses a shard that wrote no file.
    - gpu-tidy -p build --cache-dir .gpu-tidy-cache $baseline --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --output-format=sarif -o "shard-$CI_NODE_INDEX.sarif" || true
  artifacts:
    paths: [shard-*.sarif]

gpu-tidy:
  image: $AUDIT_IMAGE
  needs: [gpu-tidy-shard]
  script:
    - gpu-tidy --merge shard-*.sarif --output-format=html -o gpu-tidy.html || true
    - gpu-tidy --merge shard-*.sarif --output-format=gitlab -o gl-code-quality.json
  artifacts:
    when: always
    paths: [gpu-tidy.html]
    reports:
      codequality: gl-code-quality.json
