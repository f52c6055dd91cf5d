FROM scratch
COPY functions/thumbnails/sizes.txt /sizes.txt
