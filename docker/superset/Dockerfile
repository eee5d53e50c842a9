FROM apache/superset:6.1.0
USER root
RUN uv pip install --no-cache --python /app/.venv/bin/python trino==0.338.0
COPY --chown=superset:superset . /app/retention/
USER superset
CMD ["/app/retention/start.sh", "/dashboards"]
