// One of the decoders that the viewer loads only for a model that needs it.
export { decodeKtx2 } from "../jobs/basis";
