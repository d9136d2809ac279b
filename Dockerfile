FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.txt /source \
    && useradd --create-home pnfs \
    && install --directory --owner pnfs --mode 700 /data

USER pnfs
WORKDIR /data
ENV PNFS_DATA_DIR=/data HF_HOME=/data/models PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["pnfs", "serve", "--host", "0.0.0.0"]
