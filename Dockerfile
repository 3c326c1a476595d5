# See docs/installing.md.

FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN useradd --uid 4695 fablehowl && install --directory --owner fablehowl --mode 700 /data
COPY --from=build /source/target/release/fablehowl /usr/local/bin/
USER fablehowl
# Every command then finds /data/fablehowl by itself.
ENV XDG_DATA_HOME=/data
WORKDIR /data
VOLUME /data
EXPOSE 4695
ENTRYPOINT ["fablehowl"]
CMD ["--lan", "--no-open"]
