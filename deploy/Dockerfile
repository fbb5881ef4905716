# From the project's root: docker build -f deploy/Dockerfile -t tirada .
FROM python:3.13-slim AS build
# Such as "[discord]".
ARG EXTRAS=""
WORKDIR /src
COPY . .
# py-rattler only installs the storage of `tirada serve`, and containers have theirs beside them.
RUN python -m venv /opt/tirada \
 && /opt/tirada/bin/pip install --no-cache-dir --constraint constraints.txt ".$EXTRAS" \
 && /opt/tirada/bin/pip uninstall --yes py-rattler pip

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home --home-dir /tmp --shell /usr/sbin/nologin tirada
COPY --from=build /opt/tirada /opt/tirada
ENV PATH=/opt/tirada/bin:$PATH
USER 10001
EXPOSE 8000
CMD ["tirada", "api", "--host", "0.0.0.0", "--port", "8000"]
