cycles:
  image: $IMAGE_WITH_SIMT
  script:
    - simt-test kernels/ci --quiet --junit junit.xml
  artifacts:
    when: always
    reports:
      junit: junit.xml
