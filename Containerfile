# podman build -t stringphone .
# podman run -p 8080:8080 -p 8080:8080/udp -v stringphone:/data stringphone --public-url http://example.org:8080/
FROM rust:1.96 AS build
WORKDIR /source
COPY . .
RUN ./dev package && mkdir /data

FROM scratch
COPY --from=build /source/target/release/stringphone /stringphone
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=1000:1000 /data /data
USER 1000:1000
ENV STRINGPHONE_STORE=/data/rooms.sqlite
VOLUME /data
EXPOSE 8080/tcp 8080/udp
ENTRYPOINT ["/stringphone", "serve"]
