/** The FrontendS3Cloudfront kind: a built front end, served from S3 through CloudFront. */
@NullMarked
package io.stackgate.kinds.frontend;

import org.jspecify.annotations.NullMarked;
