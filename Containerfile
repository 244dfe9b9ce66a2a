# podman build -t stringphone .
# podman run -p 443:443 -p 80:80 -p 8080:8080/udp --sysctl net.ipv4.ip_unprivileged_port_start=0 -v stringphone:/data stringphone --domain games.example.org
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
EXPOSE 80/tcp 443/tcp 8080/tcp 8080/udp
ENTRYPOINT ["/stringphone", "serve"]
