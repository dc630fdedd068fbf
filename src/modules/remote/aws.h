// AWS's conventions: where settings are found, and how requests are signed.
#pragma once

#include <ctime>

#include "modules/remote/http.h"

namespace feedline::remote {

/// Fills what `options` leaves empty from the environment, and then from the shared files. No
/// server is asked. Without credentials, `access_key` stays empty.
StorageOptions with_aws_defaults(StorageOptions options);

/// Adds the headers of Signature Version 4 to a GET request to S3. Its URL must be in canonical
/// form: strictly encoded, with the query's parameters in order.
void sign(Request& request, const StorageOptions& credentials, const std::string& region,
          std::time_t now);

}  // namespace feedline::remote
