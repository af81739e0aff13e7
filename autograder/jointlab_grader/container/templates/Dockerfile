FROM docker.io/library/ubuntu:22.04
COPY setup.sh requirements.txt requirements.pins /autograder/source/
RUN bash /autograder/source/setup.sh && rm -rf /var/lib/apt/lists/*
COPY start.py /autograder/source/
