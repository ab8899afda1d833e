/* The functions of libmicrohttpd that we call. */
#pragma once

#include "apps/support/network.h"

#include <microhttpd.h>

#define MICROHTTPD(function) LATE("libmicrohttpd.so.12", function)

#define MHD_add_response_header MICROHTTPD(MHD_add_response_header)
#define MHD_create_response_from_buffer MICROHTTPD(MHD_create_response_from_buffer)
#define MHD_destroy_response MICROHTTPD(MHD_destroy_response)
#define MHD_get_connection_info MICROHTTPD(MHD_get_connection_info)
#define MHD_get_connection_values MICROHTTPD(MHD_get_connection_values)
#define MHD_lookup_connection_value MICROHTTPD(MHD_lookup_connection_value)
#define MHD_queue_response MICROHTTPD(MHD_queue_response)
#define MHD_start_daemon MICROHTTPD(MHD_start_daemon)
#define MHD_stop_daemon MICROHTTPD(MHD_stop_daemon)
