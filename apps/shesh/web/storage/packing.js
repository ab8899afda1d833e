// A review is stored as gzipped JSON.

/** @import { Review } from '../api.js' */

/** @type {(content: BlobPart, through: CompressionStream | DecompressionStream) => Response} */
const piped = (content, through) => new Response(new Blob([content]).stream().pipeThrough(through));

/** @param {Review} review */
export const packReview = (review) => piped(JSON.stringify(review), new CompressionStream('gzip')).arrayBuffer();

/** @type {(packed: ArrayBuffer) => Promise<Review>} */
export const unpackReview = (packed) => piped(packed, new DecompressionStream('gzip')).json();
