#include "native/codecs/codecs_pictures.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <squish.h>
#include <stdexcept>
#include <tiffio.h>

namespace
{

/* Both libraries read through callbacks. */
class MemoryFile : public Imf::IStream
{
  public:
    MemoryFile(const uint8_t *data, size_t size) : IStream("it"), bytes(data), length(size)
    {
    }

    size_t take(void *out, size_t wanted)
    {
        size_t count = at < length ? std::min<size_t>(wanted, length - at) : 0;
        std::memcpy(out, bytes + std::min<uint64_t>(at, length), count);
        at += count;
        return count;
    }

    bool read(char *out, int count) override
    {
        if (count < 0 || take(out, count) != size_t(count))
            throw std::runtime_error("it is cut short");
        return at < length;
    }

    uint64_t tellg() override
    {
        return at;
    }
    void seekg(uint64_t place) override
    {
        at = place;
    }
    uint64_t size() const
    {
        return length;
    }

  private:
    const uint8_t *bytes;
    size_t length;
    uint64_t at = 0;
};

MemoryFile *file_of(thandle_t handle)
{
    return static_cast<MemoryFile *>(handle);
}

toff_t seek(thandle_t handle, toff_t offset, int whence)
{
    MemoryFile *file = file_of(handle);
    file->seekg(offset + (whence == SEEK_CUR   ? file->tellg()
                          : whence == SEEK_END ? file->size()
                                               : 0));
    return file->tellg();
}

int keep_message(TIFF *, void *message, const char *, const char *format, va_list arguments)
{
    if (message)
        std::vsnprintf(static_cast<char *>(message), DECODER_MESSAGE_SIZE, format, arguments);
    return 1;
}

TIFF *open_tiff(MemoryFile *file, char *message)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, message);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_message, nullptr);
    auto read = [](thandle_t from, void *out, tmsize_t size) {
        return tmsize_t(file_of(from)->take(out, size));
    };
    TIFF *tiff = TIFFClientOpenExt(
        "it", "rm", file, read, read, seek, [](thandle_t) { return 0; },
        [](thandle_t of) { return toff_t(file_of(of)->size()); }, nullptr, nullptr, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

void read_exr(MemoryFile &file, uint32_t width, uint32_t height, float *rgb)
{
    Imf::InputFile input(file);
    Imath::Box2i window = input.header().dataWindow();
    if (window.size() + Imath::V2i(1) != Imath::V2i(int(width), int(height)))
        throw std::runtime_error("its header gives two sizes");
    const Imf::ChannelList &channels = input.header().channels();
    bool is_grey = !channels.findChannel("R");
    if (is_grey && (!channels.findChannel("Y") || channels.findChannel("RY")))
        throw std::runtime_error("it has no channels R, G and B; save it as plain RGB");

    Imf::FrameBuffer slices;
    for (size_t i = 0; i < (is_grey ? 1 : 3); i++)
        slices.insert(std::string(1, is_grey ? 'Y' : "RGB"[i]),
                      Imf::Slice::Make(Imf::FLOAT, rgb + i, window, 3 * sizeof(float)));
    input.setFrameBuffer(slices);
    input.readPixels(window.min.y, window.max.y);
    for (size_t i = 0; is_grey && i < size_t(width) * height; i++)
        rgb[3 * i + 1] = rgb[3 * i + 2] = rgb[3 * i];
}

} // namespace

bool decode_tiff(const uint8_t *data, size_t size, uint32_t width, uint32_t height, uint8_t *rgba,
                 char *message)
{
    MemoryFile file(data, size);
    TIFF *tiff = open_tiff(&file, message);
    if (!tiff)
        return false;

    /* libtiff multiplies the colours by the opacity, unless it takes that to have been done. */
    uint16_t extra_count = 0, *extras = nullptr, done = EXTRASAMPLE_ASSOCALPHA;
    if (TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras) && extra_count == 1)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &done);
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    bool ok = TIFFReadRGBAImageOriented(tiff, width, height, reinterpret_cast<uint32_t *>(rgba),
                                        ORIENTATION_TOPLEFT, 1);
    TIFFClose(tiff);
    return ok;
}

bool decode_exr(const uint8_t *data, size_t size, uint32_t width, uint32_t height, float *rgb,
                char *message)
{
    try {
        MemoryFile file(data, size);
        read_exr(file, width, height, rgb);
        return true;
    } catch (const std::exception &fault) {
        std::snprintf(message, DECODER_MESSAGE_SIZE, "%s", fault.what());
        return false;
    }
}

void decode_with_squish(int kind, const uint8_t *blocks, uint32_t width, uint32_t height,
                        uint8_t *rgba)
{
    const int flags[] = {squish::kDxt1, squish::kDxt3, squish::kDxt5};
    squish::DecompressImage(rgba, int(width), int(height), blocks, flags[kind - 1]);
}
