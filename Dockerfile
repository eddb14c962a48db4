FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.release=$VERSION" -o /out/tribo ./cmd/tribo \
    && mkdir /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/tribo /tribo
# A new named volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV TRIBO_DB=/data/tribo.db TRIBO_HTTP=127.0.0.1:8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=1m CMD ["/tribo", "health"]
ENTRYPOINT ["/tribo"]
CMD ["serve"]
