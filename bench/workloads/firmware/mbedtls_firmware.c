/* Runs Mbed TLS's known-answer tests, then verifies and describes its sample certificates. */
#include "firmware.h"

#include <mbedtls/aes.h>
#include <mbedtls/ccm.h>
#include <mbedtls/certs.h>
#include <mbedtls/chachapoly.h>
#include <mbedtls/ctr_drbg.h>
#include <mbedtls/gcm.h>
#include <mbedtls/sha256.h>
#include <mbedtls/x509_crt.h>
#include <string.h>

static int (*const TESTS[])(int verbose) = {
    mbedtls_aes_self_test,      mbedtls_ccm_self_test, mbedtls_chachapoly_self_test,
    mbedtls_ctr_drbg_self_test, mbedtls_gcm_self_test, mbedtls_mpi_self_test,
    mbedtls_sha256_self_test,
};

static void parse(mbedtls_x509_crt *certificate, const char *pem)
{
    mbedtls_x509_crt_init(certificate);
    firmware_require(!mbedtls_x509_crt_parse(certificate, (const void *)pem, strlen(pem) + 1),
                     "cannot parse a certificate");
}

static void verify(const char *server_pem, const char *authority_pem)
{
    mbedtls_x509_crt server, authority;
    parse(&server, server_pem);
    parse(&authority, authority_pem);
    uint32_t flaws;
    firmware_require(
        !mbedtls_x509_crt_verify(&server, &authority, NULL, "localhost", &flaws, NULL, NULL),
        "a good certificate was refused");
    server.sig.p[server.sig.len - 1] ^= 1;
    mbedtls_x509_crt_verify(&server, &authority, NULL, "localhost", &flaws, NULL, NULL);
    firmware_require(flaws == MBEDTLS_X509_BADCERT_NOT_TRUSTED, "a bad signature was accepted");

    char text[1024];
    int length = mbedtls_x509_crt_info(text, sizeof text, "", &server);
    firmware_require(length > 0, "cannot describe a certificate");
    firmware_write(text, length);
    mbedtls_x509_crt_free(&server);
    mbedtls_x509_crt_free(&authority);
}

void firmware_run(char *input, size_t size)
{
    for (size_t i = 0; i < sizeof TESTS / sizeof *TESTS; i++)
        firmware_require(!TESTS[i](1), "a known-answer test failed");
    verify(mbedtls_test_srv_crt_rsa_sha256_pem, mbedtls_test_ca_crt_rsa_sha256_pem);
    verify(mbedtls_test_srv_crt_ec_pem, mbedtls_test_ca_crt_ec_pem);
}
