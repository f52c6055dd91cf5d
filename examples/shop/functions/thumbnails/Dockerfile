FROM scratch
COPY sizes.txt /sizes.txt
