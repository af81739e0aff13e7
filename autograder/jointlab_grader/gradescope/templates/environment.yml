# Otter's layout requires this file. setup.sh does not read it, but installs the same.
name: otter-env
channels:
  - conda-forge
dependencies:
  - python=@PYTHON@
  - pip
  - pip:
      - -r requirements.txt
      - @otter-grader@
