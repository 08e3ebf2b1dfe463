FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/hearts && /opt/hearts/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/hearts/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home hearts && install -d -o hearts -m 700 /data
COPY --from=build /opt/hearts /opt/hearts
ENV PATH=/opt/hearts/bin:$PATH HEARTS_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["hearts", "serve", "--host", "0.0.0.0", "--port", "8000"]
